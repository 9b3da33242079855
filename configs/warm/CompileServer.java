// Keeps javac or kotlinc loaded, and compiles one program after another in the current folder.
//
//   java CompileServer.java javac|kotlinc COMPILER [FLAG...]
//
// A message is a count and that many fields, each a length and that many bytes; numbers have four
// bytes, the highest first. The server starts with an empty message. Then:
//
//   request  the arguments joined by NUL, the output folder, and each file's name and content
//   reply    "0" or "1" as the compiler's status, its words, and each file of the output folder
//
// The folder is emptied before each reply, and each compile gets a new compiler object. On anything
// but a plain success or a plain rejection the server exits, and the ordinary compiler decides.

import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

public class CompileServer {
  // Compiled code needs less stack than interpreted code, so with the usual size a warm compiler
  // would accept a nesting on which a cold one overflows.
  static final long STACK_BYTES = 256 << 10;
  // Flags that the compiler's launcher acts on, or that would load foreign code into this process.
  static final String[] COLD_FLAGS = {
    "-J", "-D", "@", "-proc:full", "-proc:only", "-processor", "--processor", "-Xplugin", "-P",
    "-script"
  };

  interface Compiler {
    int compile(String[] arguments, PrintStream words) throws Exception;
  }

  static Compiler javac(Path launcher) throws IOException {
    Path home = Paths.get(System.getProperty("java.home"));
    if (!Files.isSameFile(launcher, home.resolve("bin/javac"))) System.exit(2);
    // The launcher sets these, and they decide the class path.
    System.setProperty("application.home", home.toString());
    if (System.getenv("CLASSPATH") != null || System.getenv("JDK_JAVAC_OPTIONS") != null) {
      System.exit(2);
    }
    java.util.spi.ToolProvider tool = java.util.spi.ToolProvider.findFirst("javac").get();
    return (arguments, words) -> {
      PrintWriter writer = new PrintWriter(new OutputStreamWriter(words, StandardCharsets.UTF_8));
      int status = tool.run(writer, writer, arguments);
      writer.flush();
      return status;
    };
  }

  static Compiler kotlinc(Path launcher) throws IOException, ReflectiveOperationException {
    Path home = launcher.getParent().getParent();
    System.setProperty("kotlin.home", home.toString());
    System.setProperty("kotlin.environment.keepalive", "true");
    // On the class path, a jar that is a link would look for its neighbours beside its target.
    URL[] jar = {home.resolve("lib/kotlin-compiler.jar").toUri().toURL()};
    ClassLoader loader = new URLClassLoader(jar);
    Thread.currentThread().setContextClassLoader(loader);
    Class<?> type = loader.loadClass("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
    return (arguments, words) -> {
      Object status =
          type.getMethod("exec", PrintStream.class, String[].class)
              .invoke(type.getConstructor().newInstance(), words, arguments);
      return (Integer) status.getClass().getMethod("getCode").invoke(status);
    };
  }

  static List<byte[]> receive(DataInputStream in) throws IOException {
    List<byte[]> fields = new ArrayList<>();
    for (int count = in.readInt(); count > 0; --count) fields.add(in.readNBytes(in.readInt()));
    return fields;
  }

  static void send(DataOutputStream out, List<byte[]> fields) throws IOException {
    out.writeInt(fields.size());
    for (byte[] field : fields) {
      out.writeInt(field.length);
      out.write(field);
    }
    out.flush();
  }

  static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  // Everything below a folder, each folder after what it holds.
  static List<Path> below(Path folder) throws IOException {
    List<Path> paths = new ArrayList<>();
    try (Stream<Path> all = Files.walk(folder)) {
      all.skip(1).forEach(paths::add);
    }
    Collections.reverse(paths);
    return paths;
  }

  static List<byte[]> answer(List<byte[]> request, Compiler compiler) throws Exception {
    List<String> arguments = new ArrayList<>(Arrays.asList(text(request.get(0)).split("\0")));
    arguments.removeIf(word -> word.startsWith("-J") || word.startsWith("-D"));
    Path output = Files.createDirectory(Paths.get(text(request.get(1))));
    for (int at = 2; at < request.size(); at += 2) {
      Path file = Paths.get(".", text(request.get(at)));
      Files.createDirectories(file.getParent());
      Files.write(file, request.get(at + 1));
    }

    ByteArrayOutputStream words = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(words, true, "UTF-8");
    System.setOut(stream);
    System.setErr(stream);
    FutureTask<Integer> task =
        new FutureTask<>(() -> compiler.compile(arguments.toArray(new String[0]), stream));
    new Thread(null, task, "compile", STACK_BYTES).start();
    int status = task.get();
    String said = text(words.toByteArray());
    if (status > 1 || said.contains("StackOverflow") || said.contains("OutOfMemory")) System.exit(2);

    List<byte[]> reply = new ArrayList<>();
    reply.add(Integer.toString(status).getBytes(StandardCharsets.UTF_8));
    reply.add(words.toByteArray());
    for (Path file : below(output)) {
      if (status != 0 || !Files.isRegularFile(file)) continue;
      reply.add(output.relativize(file).toString().getBytes(StandardCharsets.UTF_8));
      reply.add(Files.readAllBytes(file));
    }
    for (Path path : below(Paths.get("."))) Files.delete(path);
    return reply;
  }

  public static void main(String[] arguments) throws Exception {
    for (String flag : Arrays.copyOfRange(arguments, 2, arguments.length)) {
      for (String cold : COLD_FLAGS) {
        if (flag.startsWith(cold) || flag.contains("*")) System.exit(2);
      }
    }
    Path launcher = Paths.get(arguments[1]);
    Compiler compiler = arguments[0].equals("javac") ? javac(launcher) : kotlinc(launcher);
    DataInputStream in = new DataInputStream(System.in);
    DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    try {
      send(out, List.of());
      while (true) send(out, answer(receive(in), compiler));
    } finally {
      System.exit(2);
    }
  }
}
