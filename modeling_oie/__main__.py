from modeling_oie.cli import main

main()
