import gauntlet_harness

gauntlet_harness.main()
