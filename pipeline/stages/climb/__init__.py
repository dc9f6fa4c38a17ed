"""The third stage: improving drafts until every tier can be filled.

`wants` says what each tier lacks. `stage` cuts that into searches, and merges what they find. A
`search` is one plain loop in one worker, with its own `pool` of drafts and `shortlist` of levels.
"""
