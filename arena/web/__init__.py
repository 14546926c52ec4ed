"""The league's web server: its routes, its pages and its live games. It needs the serve extra."""
