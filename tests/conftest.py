import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=120, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Compiled code checks no index unless told to, and a wrong one would corrupt memory in silence.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
