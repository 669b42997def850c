FROM python:3.13.7-slim-bookworm

# Fonts are only for PNG downloads; everything else is drawn with the reader's own.
# Debian drops a package's old version when it is updated, so these cannot be pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends fontconfig-config fonts-dejavu-core fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 tutor

WORKDIR /app
COPY requirements.txt constraints.txt ./
RUN pip install --no-cache-dir -r requirements.txt -c constraints.txt

COPY app.py ./
COPY .streamlit .streamlit
COPY dtree_core dtree_core
COPY pages pages
COPY data data

USER 10001
EXPOSE 8501
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import os, urllib.request as u; base = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); u.urlopen(f'http://127.0.0.1:8501/{base}/_stcore/health'.replace('//_', '/_'))"]
CMD ["python", "-m", "dtree_core", "serve", "--host", "0.0.0.0", "--no-browser"]
