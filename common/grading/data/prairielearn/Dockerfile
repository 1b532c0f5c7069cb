FROM ubuntu:24.04
COPY kernel-clinic /tmp/kernel-clinic
RUN bash /tmp/kernel-clinic/install.sh && rm -rf /tmp/kernel-clinic /var/lib/apt/lists/*
COPY entry.sh /opt/kernel-clinic/entry.sh
RUN chmod +x /opt/kernel-clinic/entry.sh
