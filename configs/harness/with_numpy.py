import numpy  # So that a warm parent has it.
import gauntlet_harness

gauntlet_harness.main()
