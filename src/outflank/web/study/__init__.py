"""Records as the study board gets them. Each game's module has `read` and `describe`."""

from outflank.web.study.tree import describe_tree, open_for_study, read_position

__all__ = ["describe_tree", "open_for_study", "read_position"]
