"""The networks that read a first message under `arthurian`: `resolvers/reader/opinion/`."""
