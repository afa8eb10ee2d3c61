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

# Most runs are over before the JIT is. So it gets all its threads at once, and smaller methods. It
# compiles a method with loops early and once, and leaves one that is seldom called.
jit='-XX:-UseDynamicNumberOfCompilerThreads
  -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:LoopMaxUnroll=8
  -XX:Tier3MinInvocationThreshold=10 -XX:Tier4MinInvocationThreshold=50
  -XX:Tier4BackEdgeThreshold=2000000 -XX:Tier4InvocationThreshold=100000 -XX:Tier4CompileThreshold=30000'
# The user's options are split at spaces, but are no file patterns.
set -f
set -- $jit ${KERNWELL_JAVA_OPTS:-} -jar "$jar" "$@"

# Java 25 would run a cache's classes even if the jar has changed, so a cache bears its jar's time.
cache=${jar%.jar}.aot
if [ ! -r "$cache" ] || [ "$cache" -nt "$jar" ] || [ "$cache" -ot "$jar" ]; then cache=; fi
# With a cache, some flags stop the JVM from starting, and many cost it its own class archive too.
for option in ${KERNWELL_JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} ${_JAVA_OPTIONS:-}; do
  case $option in -Xm[nsx][0-9]* | -Xss* | -Xlog:* | -D*) ;; *) cache= ;; esac
done
# The cache's profiles set the JIT to work at once, which pays only if it has cores of its own.
if [ -d /sys/devices/system/cpu/cpu0 ] && [ ! -d /sys/devices/system/cpu/cpu3 ]; then
  set -- -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining "$@"
fi
# A JVM that finds the cache unfit goes on without it, and would say so on standard output.
[ -z "$cache" ] || set -- -XX:AOTCache="$cache" -Xlog:aot*=off,cds*=off "$@"

exec "$JAVA_HOME/bin/java" "$@"
