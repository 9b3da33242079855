import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createDirectory(Path.of("/tmp/own"));
    Path file = Files.createTempFile(folder, "a", ".txt");
    Files.write(file, System.in.readAllBytes());
    Path moved = Files.move(file, Path.of("/dev/shm/b")).toRealPath();
    if (new File("/tmp/own").list().length != 0 || new File("/etc/passwd").exists()) System.exit(1);
    Files.delete(folder);
    File.createTempFile("usual", null).deleteOnExit();
    Files.readAllLines(moved).parallelStream().forEach(System.out::println);
  }
}
