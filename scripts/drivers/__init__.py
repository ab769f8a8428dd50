"""What drives vpfx-lint and glslc from the scripts and the tests."""
