"""The third stage: improving drafts until every tier can be filled."""
