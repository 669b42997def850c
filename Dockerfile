FROM python:3.13-slim-trixie

# The libraries are those that pygraphviz's own Graphviz links to.
# Fonts are only for PNG downloads; everything else is drawn with the reader's own.
# That Graphviz warns of one of fontconfig's samples whenever it draws, so the sample goes.
# Debian drops a package's old version when it is updated, so these cannot be pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libexpat1 libglib2.0-0t64 libx11-6 libxext6 libxrender1 \
        fontconfig-config fonts-dejavu-core fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* /usr/share/fontconfig/conf.avail/05-reset-dirs-sample.conf \
    && useradd --create-home --uid 10001 tutor

WORKDIR /app
COPY requirements.txt constraints.txt ./
RUN pip install --no-cache-dir --only-binary :all: -r requirements.txt -c constraints.txt

COPY app.py ./
COPY .streamlit .streamlit
COPY dtree_core dtree_core
COPY pages pages
COPY data data
COPY deploy/health.py deploy/try_exports.py deploy/

# The image's user cannot write bytecode, so it is written now. The build fails if an export would.
RUN python -m compileall -q . \
    && python deploy/try_exports.py

# Numba compiles the search for the processor that it runs on, in the background, as the app starts.
ENV NUMBA_CACHE_DIR=/tmp/numba

USER 10001
EXPOSE 8501
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s CMD ["python", "deploy/health.py", "8501"]
CMD ["python", "-m", "dtree_core", "serve", "--host", "0.0.0.0", "--no-browser"]
