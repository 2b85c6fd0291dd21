# A Beam worker with treepress, for FlinkRunner, SparkRunner and other job servers. From the
# repository's root:
#
#     docker build -f docker/Dockerfile -t treepress-worker .
#
# For --parser corenlp, add `--build-arg PARSER=corenlp`. That image also holds Java and CoreNLP,
# whose GPL then applies to anyone who distributes it.

# Both must match the machine that submits the job.
ARG PYTHON=3.11
ARG BEAM=2.78.0
ARG PARSER=builtin

FROM apache/beam_python${PYTHON}_sdk:${BEAM} AS builtin
ARG BEAM

# Add the package of your object store, if it is not S3.
COPY . /tmp/treepress
RUN pip install --no-cache-dir "/tmp/treepress[documents,s3]" "apache-beam==${BEAM}" \
    && rm -rf /tmp/treepress

FROM builtin AS corenlp

RUN apt-get update \
    && apt-get install --yes --no-install-recommends default-jre-headless \
    && rm -rf /var/lib/apt/lists/*

ENV TREEPRESS_CORENLP_DIR=/opt/corenlp
RUN treepress setup

FROM ${PARSER}
