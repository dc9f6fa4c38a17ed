"""The third stage: find, then choose.

The workers *find* finished drafts, in tasks that know nothing of tiers, twins or one another. The
parent *chooses* among all that has been found, and the next round looks for what is still short.
"""
