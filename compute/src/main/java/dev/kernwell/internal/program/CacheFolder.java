package dev.kernwell.internal.program;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A folder of built programs, one file for each {@link CacheKey}. Processes share it without a
 * lock: files appear by atomic rename, and one that vanishes or is damaged is a miss.
 */
public final class CacheFolder {
  /** A file in the folder. */
  public record Entry(Path file, long bytes, Instant lastUsed) {}

  private static final String SUFFIX = ".kwp";
  private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

  private final Path folder;
  private final long maxBytes;

  /** A cache in this folder, which is made on first use. */
  public CacheFolder(Path folder, long maxBytes) {
    this.folder = folder;
    this.maxBytes = maxBytes;
  }

  /** The program stored under a key, if it is intact and for this target. */
  public Optional<BuiltProgram> find(String key, Target target) {
    Path file = file(key);
    try {
      if (maxBytes == 0 || !Files.isRegularFile(file) || !isPrivate()) {
        return Optional.empty();
      }
      List<BuiltProgram> programs = Container.read(file);
      if (programs.size() != 1 || !programs.getFirst().target().matches(target)) {
        return Optional.empty();
      }
      if (Files.isWritable(file)) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      }
      return Optional.of(programs.getFirst());
    } catch (IOException damagedOrEvicted) {
      return Optional.empty();
    }
  }

  /** Makes the folder if need be, and tells whether programs can be stored in it. */
  public boolean prepare() {
    if (maxBytes == 0) {
      return false;
    }
    try {
      if (isPosix()) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(folder);
      }
      return Files.isWritable(folder) && isPrivate();
    } catch (IOException cannotCreate) {
      return false;
    }
  }

  /** Stores a program in a prepared folder and evicts the least recently used. False on failure. */
  public boolean store(String key, BuiltProgram program) {
    if (program.binary().length > maxBytes) {
      return false;
    }
    try {
      Container.write(file(key), List.of(program));
      evict();
      return true;
    } catch (IOException diskFullOrCleared) {
      return false;
    }
  }

  /** The stored programs, and any files that are still being written. */
  public List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      String ours = "*{" + SUFFIX + "," + Container.PARTIAL_SUFFIX + "}";
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ours)) {
        for (Path file : files) {
          entry(file).ifPresent(entries::add);
        }
      }
    }
    return entries;
  }

  private static Optional<Entry> entry(Path file) throws IOException {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.isRegularFile()
          ? Optional.of(
              new Entry(file, attributes.size(), attributes.lastModifiedTime().toInstant()))
          : Optional.empty();
    } catch (NoSuchFileException evicted) {
      return Optional.empty();
    }
  }

  private void evict() throws IOException {
    List<Entry> entries = entries();
    entries.sort(Comparator.comparing(Entry::lastUsed).reversed());
    Instant abandoned = Instant.now().minus(ABANDONED_AFTER);
    long total = 0;
    for (Entry entry : entries) {
      total += entry.bytes();
      boolean partial = entry.file().toString().endsWith(Container.PARTIAL_SUFFIX);
      if (partial ? entry.lastUsed().isBefore(abandoned) : total > maxBytes) {
        Files.deleteIfExists(entry.file());
      }
    }
  }

  /**
   * Entries are code that this process will run, so nobody else may be able to write them. Only a
   * folder's owner, or root, can enter it when it grants others nothing.
   */
  private boolean isPrivate() throws IOException {
    if (!isPosix()) {
      return true;
    }
    PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
    for (PosixFilePermission permission : attributes.permissions()) {
      if (!permission.name().startsWith("OWNER")) {
        return false;
      }
    }
    String user = System.getProperty("user.name");
    return !"root".equals(user) || attributes.owner().getName().equals(user);
  }

  private boolean isPosix() {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private Path file(String key) {
    return folder.resolve(key.concat(SUFFIX));
  }
}
