"""Tests in a real browser. As a package, they release Playwright and its event loop when they end."""
