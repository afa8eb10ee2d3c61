# Replaces the shell with the JVM that runs $jar on $JAVA_HOME. Both ./kernwell and the archive's
# bin/kernwell end by sourcing this, so JVM flags belong here. It must stay plain POSIX sh.

# With libjsig, a driver's signal handlers chain behind the JVM's and cannot replace them.
jsig=$JAVA_HOME/lib/libjsig.so
if [ -f "$jsig" ]; then
  case $jsig in *[\ :]*)
    # LD_PRELOAD cannot hold a space, but the search path can.
    export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$JAVA_HOME/lib"
    jsig=libjsig.so
    ;;
  esac
  export LD_PRELOAD="$jsig${LD_PRELOAD:+:$LD_PRELOAD}"
fi

# The options are split at spaces, but are no file patterns.
set -f
exec "$JAVA_HOME/bin/java" ${KERNWELL_JAVA_OPTS:-} -jar "$jar" "$@"
