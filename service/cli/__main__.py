from . import main

main(prog_name="lanterloo")
