"""A package, so that Playwright, which holds an event loop, stops when these tests end."""
