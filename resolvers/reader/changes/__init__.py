"""A second opinion on what a reply changes, under any rules: which orders it alters, cancels or adds.

`docs/second-opinion.md` describes it.
"""
