"""The third stage: find, then choose.

The workers *find* finished drafts, in tasks that know nothing of tiers, twins or one another. The
parent *chooses* among all that has been found, and the next round looks for what is still short.
Finding blindly costs less than searches that steer clear of what is taken. Tasks are cut by the
size of the work and read in their order, so any number of workers gives the same levels.
"""
