"""`python -m treepress`, and the file to give to `spark-submit`."""

from treepress.runners.cli import main

if __name__ == "__main__":
    main(prog_name="treepress")
