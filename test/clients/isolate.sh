#!/bin/sh
# Runs a command with only a loopback network and an empty environment. Whatever
# it starts ends with it. Where Linux's namespaces are not to be had, it skips
# the command, except in CI.
set -eu
PATH=$PATH:/usr/sbin:/sbin
namespaces="--map-root-user --net --pid --fork --kill-child --mount-proc"

if ! why=$(unshare $namespaces ip link set lo up 2>&1); then
	if [ -n "${CI:-}" ]; then
		echo "the real clients need network namespaces, unshare and ip: $why"
		exit 1
	fi
	echo "SKIPPED: the real clients run only in a network namespace, and this machine gives none: $why"
	exit 0
fi
exec unshare $namespaces env -i PATH="$PATH" ISOLATED=1 sh -c 'ip link set lo up && "$@"' sh "$@"
