#!/bin/sh
# Starts SeaweedFS on /data, for a trial and for Compose. Arguments are further flags.
set -eu

# Its S3 server ignores the fsync setting, and its indexes have none. So the kernel is told to finish every
# write to these folders before it returns, and new files inherit that. The image's settings name the second.
mkdir -p /data/store /data/filerldb2
if ! { chattr +S /data/store /data/filerldb2 && touch /data/store/probe && lsattr /data/store/probe | grep -q S; }; then
	echo "This volume has no synchronous files, so a power cut can lose the latest. Put it on ext4 or XFS." >&2
fi

# Only S3's port asks for a password, and opening it opens a gRPC port through which anyone could become
# an admin. So all are on loopback, and a proxy passes S3 on.
exec weed -logtostderr server -dir=/data/store -ip=127.0.0.1 -ip.bind=127.0.0.1 \
	-master.telemetry=false -volume.max=0 -volume.preStopSeconds=0 -s3 -s3.port.iceberg=0 "$@"
