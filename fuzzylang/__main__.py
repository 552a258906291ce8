from fuzzylang.cli.main import main

raise SystemExit(main())
