"""Teachers' files and forms' exports to `Responses`."""
