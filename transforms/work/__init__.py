"""What steps do to each element. It knows no Beam, so that the Python functions can run it too."""
