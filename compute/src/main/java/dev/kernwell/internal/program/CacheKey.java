package dev.kernwell.internal.program;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A digest of everything that decides a build's result.
 *
 * <p>Includes are not preprocessed. Each file that a directive could mean, in any folder that the
 * compiler might search, goes into the digest; a needless one costs at most a rebuild.
 */
public final class CacheKey {
  /** Environment variables through which drivers take further options. */
  private static final List<String> OPTION_VARIABLES =
      List.of(
          "POCL_EXTRA_BUILD_FLAGS",
          "OCLGRIND_BUILD_OPTIONS",
          "AMD_OCL_BUILD_OPTIONS",
          "AMD_OCL_BUILD_OPTIONS_APPEND");

  /** Its patterns are compiled only for a source that has a directive to follow. */
  private static final class Syntax {
    static final Pattern DIRECTIVE =
        Pattern.compile(
            "(?s)(?:(?:#|%:)(?:[ \\t]|/\\*.*?\\*/)*+include(?:_next)?\\b|__has_include\\s*\\()\\s*(?:\"([^\"\\n]+)\"|<([^>\\n]+)>)?");
    static final Pattern FOLDER = Pattern.compile("(?:^|\\s)-I\\s*(?:\"([^\"]+)\"|(\\S+))");
  }

  private final MessageDigest digest = sha256();
  private final List<Path> folders = new ArrayList<>(List.of(Path.of("")));
  private final Set<Path> seen = new HashSet<>();

  private CacheKey() {}

  /** The key, or nothing if the result depends on something that cannot be followed. */
  public static Optional<String> of(String source, String options, Target target) {
    CacheKey key = new CacheKey();
    for (String field : target.fields()) {
      key.add(field);
    }
    StringBuilder allOptions = new StringBuilder(options);
    for (String variable : OPTION_VARIABLES) {
      allOptions.append(' ').append(System.getenv().getOrDefault(variable, ""));
    }
    key.add(allOptions.toString());
    try {
      if (allOptions.indexOf("-I") >= 0) {
        for (Matcher folder = Syntax.FOLDER.matcher(allOptions); folder.find(); ) {
          key.folders.add(Path.of(eitherGroup(folder)));
        }
      }
      boolean followed =
          // Options such as -include and -isystem bring in files by other rules.
          !" ".concat(allOptions.toString()).contains(" -i") && key.addSource(source, Path.of(""));
      return followed
          ? Optional.of(HexFormat.of().formatHex(key.digest.digest()))
          : Optional.empty();
    } catch (IOException | InvalidPathException unreadable) {
      return Optional.empty();
    }
  }

  /** Adds a text and what it includes. False if it includes a macro, or reads the clock. */
  private boolean addSource(String text, Path ownFolder) throws IOException {
    add(text);
    String joined = text.replace("\\\r\n", "").replace("\\\n", "");
    if (joined.contains("__TIME") || joined.contains("__DATE__")) {
      return false;
    }
    if (!joined.contains("include")) {
      return true;
    }
    for (Matcher directive = Syntax.DIRECTIVE.matcher(joined); directive.find(); ) {
      String name = eitherGroup(directive);
      if (name.isEmpty() || !addIncluded(name, ownFolder)) {
        return false;
      }
    }
    return true;
  }

  private boolean addIncluded(String name, Path ownFolder) throws IOException {
    List<Path> searched = new ArrayList<>(folders);
    searched.add(ownFolder);
    boolean found = false;
    for (Path folder : searched) {
      Path candidate = folder.resolve(name).toAbsolutePath();
      boolean exists = Files.isRegularFile(candidate);
      add(exists ? candidate.toRealPath().toString() : "");
      found |= exists;
      if (exists && seen.add(candidate.toRealPath())) {
        // Latin-1 keeps every byte, whatever the file's encoding.
        String text = Files.readString(candidate, StandardCharsets.ISO_8859_1);
        if (!addSource(text, candidate.resolveSibling(""))) {
          return false;
        }
      }
    }
    // A file that is nowhere may yet be found by the compiler, in a folder of its own.
    return found;
  }

  private static String eitherGroup(Matcher matcher) {
    String quoted = matcher.group(1);
    String other = matcher.group(2);
    return quoted != null ? quoted : other != null ? other : "";
  }

  private void add(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    digest.update(bytes);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
