# The image that runtime.json names. Without one, every submission first builds Kernel Clinic.
FROM ubuntu:24.04
ENV CLINIC_HOME=/opt/kernel-clinic
# Classroom 50 publishes the score with gh, from inside this container.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl gh git python3 python3-venv
COPY autograder/kernel-clinic /tmp/kernel-clinic
RUN bash /tmp/kernel-clinic/install.sh && rm -rf /tmp/kernel-clinic /var/lib/apt/lists/*
