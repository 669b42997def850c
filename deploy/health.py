"""The image's health check: `python deploy/health.py PORT` succeeds if the app answers on this computer."""

import os
import sys
from http.client import HTTPConnection  # unlike urllib, it never goes through a proxy
from pathlib import PurePosixPath

base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
connection = HTTPConnection("127.0.0.1", int(sys.argv[1]), timeout=4)
try:
    connection.request("GET", str(PurePosixPath("/", base, "_stcore/health")))
    answer = connection.getresponse()
except OSError as error:
    sys.exit(f"The app does not answer: {error}")
if answer.status != 200:
    sys.exit(f"The app answers {answer.status} {answer.reason}.")
