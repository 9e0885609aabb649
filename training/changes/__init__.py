"""The networks that tell what a reply changes, under any rules: `resolvers/reader/changes/`."""
