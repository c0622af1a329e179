from rollbank_site.cli import main

raise SystemExit(main())
