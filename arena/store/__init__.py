"""The store, `results.db`: its schema, codec, writer and reader."""
