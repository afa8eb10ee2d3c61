#!/bin/sh
# Runs the kernwell command on the Java runtime that came with it.
set -eu
self=$0
[ ! -L "$self" ] || self=$(readlink -f "$self")
case $self in */*) ;; *) self=./$self ;; esac
root=$(CDPATH='' cd -P -- "${self%/*}/.." && pwd)

JAVA_HOME=$root/runtime
jar=$root/lib/kernwell.jar
. "$root/lib/start-jvm.sh"
