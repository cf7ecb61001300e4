"""Run by each Python that the tests start. A sixth of its time would go to looking for garbage."""

import gc

gc.set_threshold(100_000)
