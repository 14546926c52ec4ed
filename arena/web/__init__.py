"""The league's server and play in a browser. `client` and `keyring` work without the serve extra."""
