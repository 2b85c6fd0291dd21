package treepress;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Deque;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** A Python process that runs worker.py, which describes the frames. */
final class Worker {
  static final int MORE = -1;
  static final int DONE = -2;
  static final int COUNT = -3;
  static final int FAILED = -4;
  private static final String READY = "treepress is ready";

  // Flink loads this class anew for each job, so a job's tasks share its loaded models.
  private static final Deque<Worker> IDLE = new ConcurrentLinkedDeque<>();

  static final class Frame {
    final int kind;
    final byte[] key;
    final byte[] value;

    Frame(int kind, byte[] key, byte[] value) {
      this.kind = kind;
      this.key = key;
      this.value = value;
    }
  }

  private final Process process;
  private final DataOutputStream input;
  // A read from a pipe cannot be interrupted, so a task that waited in one could not be cancelled.
  private final Thread reader = new Thread(this::read, "treepress worker");
  private final BlockingQueue<Frame> frames = new ArrayBlockingQueue<>(64);

  private Worker(Process process) {
    this.process = process;
    input = new DataOutputStream(process.getOutputStream());
    reader.setDaemon(true);
    reader.start();
  }

  /** An idle worker, or a new one. If none can start, another try would do no better. */
  static Worker take(String[] command) throws InterruptedException {
    Worker worker = IDLE.poll();
    if (worker != null) {
      return worker;
    }
    try {
      ProcessBuilder python = new ProcessBuilder(command);
      worker = new Worker(python.redirectError(ProcessBuilder.Redirect.INHERIT).start());
    } catch (IOException error) {
      String cause = (error.getCause() == null ? error : error.getCause()).getMessage();
      throw unusable(command[0], cause + "; name another Python in TREEPRESS_FLINK_PYTHON");
    }
    try {
      Frame greeting = worker.frames.take();
      if (greeting.kind == FAILED) {
        throw unusable(command[0], new String(greeting.value, UTF_8));
      }
      return worker;
    } catch (InterruptedException | RuntimeException error) {
      worker.stop();
      throw error;
    }
  }

  void release() {
    IDLE.push(this);
  }

  static void stopIdle() {
    for (Worker worker = IDLE.poll(); worker != null; worker = IDLE.poll()) {
      worker.stop();
    }
  }

  void send(int kind, byte[] key, byte[] value) {
    try {
      input.writeInt(kind);
      input.writeInt(key.length);
      input.writeInt(value.length);
      input.write(key);
      input.write(value);
    } catch (IOException dead) {
      // The next frame to be received says how it ended.
    }
  }

  Frame receive() throws InterruptedException {
    try {
      input.flush();
    } catch (IOException dead) {
      // As in send.
    }
    return frames.take();
  }

  /** Python deletes its temporary files and ends when its input closes. */
  void stop() {
    reader.interrupt();
    try {
      input.close();
      process.waitFor(3, TimeUnit.SECONDS);
    } catch (IOException dead) {
      // There is nothing left to wait for.
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly();
  }

  private void read() {
    DataInputStream output = new DataInputStream(process.getInputStream());
    try {
      try {
        frames.put(greeting(output));
        while (true) {
          int kind = output.readInt();
          Frame frame = new Frame(kind, new byte[output.readInt()], new byte[output.readInt()]);
          output.readFully(frame.key);
          output.readFully(frame.value);
          frames.put(frame);
        }
      } catch (IOException ended) {
        String remedy = "; if memory ran out, give it more, or fewer slots";
        frames.put(failure("Python on " + host() + " " + ending() + remedy));
      } catch (OutOfMemoryError full) {
        frames.put(failure("the task manager on " + host() + " has too little heap for a record"));
      }
    } catch (InterruptedException stopped) {
      // Nobody waits for frames any more.
    }
  }

  /** Skips what a wrapper script may print. If Python gives up, its last line says why. */
  private Frame greeting(DataInputStream output) throws IOException, InterruptedException {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    for (int next = output.read(); next >= 0; next = output.read()) {
      if (next == '\n' && said.toString(UTF_8).endsWith(READY)) {
        return new Frame(MORE, null, null);
      }
      said.write(next);
    }
    String text = said.toString(UTF_8).strip();
    return failure(text.isEmpty() ? "it " + ending() : text.substring(text.lastIndexOf('\n') + 1));
  }

  private String ending() throws InterruptedException {
    return "ended with status " + process.waitFor();
  }

  private static Frame failure(String message) {
    return new Frame(FAILED, null, message.getBytes(UTF_8));
  }

  private static SuppressRestartsException unusable(String python, String why) {
    String message = "the task manager on " + host() + " cannot use " + python + ": " + why;
    return new SuppressRestartsException(new IOException(message));
  }

  private static String host() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException nameless) {
      return "a host with no name";
    }
  }
}
