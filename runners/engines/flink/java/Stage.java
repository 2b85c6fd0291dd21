package treepress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Pipes a partition through a Python worker.
 *
 * <p>A stage has one output however many shuffles it feeds, and each reader drops the records of
 * the others. An output takes 16 MB of network memory, of which a default task manager has 128 MB.
 */
final class Stage extends AbstractStreamOperator<Tuple3<Integer, String, byte[]>>
    implements OneInputStreamOperator<
            Tuple3<Integer, String, byte[]>, Tuple3<Integer, String, byte[]>>,
        BoundedOneInput {
  /** A reader, a key and a value. Flink takes no array as a key, so its bytes are characters. */
  static final TypeInformation<Tuple3<Integer, String, byte[]>> RECORD =
      Types.TUPLE(Types.INT, Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);

  private static final long serialVersionUID = 1;
  private static final int BATCH_BYTES = 1 << 20;
  // As on Spark. The job's own limit is higher, for the sake of lost task managers.
  private static final int TRIES = 4;
  private static final byte[] NONE = {};

  private final int number;
  private final int[] readers;
  private final String[] python;
  private final byte[] source;
  private final byte[] steps;
  private transient Worker worker;
  private transient long batchBytes;

  Stage(int number, int[] readers, String[] python, byte[] source, byte[] steps) {
    this.number = number;
    this.readers = readers;
    this.python = python;
    this.source = source;
    this.steps = steps;
  }

  @Override
  public void open() throws Exception {
    super.open();
    RuntimeContext context = getRuntimeContext();
    context.registerUserCodeClassLoaderReleaseHookIfAbsent("treepress", Worker::stopIdle);
    worker = Worker.take(python);
    worker.send(context.getTaskInfo().getIndexOfThisSubtask(), source, steps);
    listen();
  }

  @Override
  public void processElement(StreamRecord<Tuple3<Integer, String, byte[]>> element)
      throws Exception {
    Tuple3<Integer, String, byte[]> record = element.getValue();
    if (record.f0 != number) {
      return;
    }
    worker.send(0, record.f1.getBytes(ISO_8859_1), record.f2);
    batchBytes += record.f1.length() + record.f2.length;
    if (batchBytes >= BATCH_BYTES) {
      batchBytes = 0;
      worker.send(Worker.MORE, NONE, NONE);
      listen();
    }
  }

  @Override
  public void endInput() throws Exception {
    worker.send(Worker.DONE, NONE, NONE);
    listen();
    worker.release();
    worker = null;
  }

  @Override
  public void close() throws Exception {
    if (worker != null) {
      worker.stop();
    }
    super.close();
  }

  /** Passes on what the worker gives, until it wants more or is done. */
  private void listen() throws IOException, InterruptedException {
    RuntimeContext context = getRuntimeContext();
    while (true) {
      Worker.Frame frame = worker.receive();
      switch (frame.kind) {
        case Worker.MORE:
        case Worker.DONE:
          return;
        case Worker.COUNT:
          // Flink sums the accumulators of each task's last try alone.
          long count = Long.parseLong(new String(frame.value, UTF_8));
          context.getLongCounter(new String(frame.key, UTF_8)).add(count);
          break;
        case Worker.FAILED:
          IOException failure = new IOException(new String(frame.value, UTF_8));
          TaskInfo task = context.getTaskInfo();
          if (task.getAttemptNumber() + 1 >= TRIES) {
            throw new SuppressRestartsException(failure);
          }
          throw failure;
        default:
          String key = new String(frame.key, ISO_8859_1);
          output.collect(new StreamRecord<>(Tuple3.of(readers[frame.kind], key, frame.value)));
      }
    }
  }
}
