from pear_uno.cli import main

main()
