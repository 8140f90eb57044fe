"""Written hands, in and out: one neutral form, and a reader and writer for each format."""
