"""Each fast part, timed beside the usual way to do its job."""
