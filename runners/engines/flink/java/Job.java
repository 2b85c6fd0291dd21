package treepress;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Builds a batch job from the plan that jar.py has added to this jar. */
public final class Job {
  private Job() {}

  /** The arguments are the job's name, and the seconds that it may outlive its driver. */
  public static void main(String[] arguments) throws Exception {
    StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
    flink.configure(settings(arguments[1]));
    String[] python = {text("python"), "-c", text("start"), text("versions")};
    Map<Integer, DataStream<Tuple3<Integer, String, byte[]>>> inputs = new HashMap<>();
    // Flink lets readers share one output only if they are given the very same selector.
    KeySelector<Tuple3<Integer, String, byte[]>, String> key = record -> record.f1;
    int stages = Integer.parseInt(text("stages"));
    for (int number = 0; number < stages; number++) {
      int width = Integer.parseInt(text(number + "/width"));
      int[] readers = text(number + "/readers").lines().mapToInt(Integer::parseInt).toArray();
      Stage stage =
          new Stage(number, readers, python, bytes(number + "/source"), bytes(number + "/steps"));
      DataStream<Tuple3<Integer, String, byte[]>> input =
          inputs.containsKey(number)
              ? inputs.get(number).keyBy(key, Types.STRING)
              : nothing(flink, width);
      // With one key group for each task, all tasks get equal shares.
      DataStream<Tuple3<Integer, String, byte[]>> output =
          input
              .transform(text(number + "/label"), Stage.RECORD, stage)
              .setParallelism(width)
              .setMaxParallelism(width);
      for (int reader : readers) {
        inputs.merge(reader, output, Job::union);
      }
    }
    flink.executeAsync(arguments[0]);
  }

  private static Configuration settings(String orphanSeconds) {
    Configuration settings = new Configuration();
    for (String setting :
        List.of(
            "execution.runtime-mode=BATCH",
            "execution.batch-shuffle-mode=ALL_EXCHANGES_BLOCKING",
            // The worker finds a key's records by their order.
            "execution.sorted-inputs.enabled=true",
            // Every try fails until Flink notices a lost task manager, which can take a minute.
            "restart-strategy.type=exponential-delay",
            "restart-strategy.exponential-delay.initial-backoff=500 ms",
            "restart-strategy.exponential-delay.backoff-multiplier=2",
            "restart-strategy.exponential-delay.max-backoff=15 s",
            "restart-strategy.exponential-delay.attempts-before-reset-backoff=12",
            "restart-strategy.exponential-delay.reset-backoff-threshold=10 min",
            "execution.attached=true",
            "execution.shutdown-on-attached-exit=true",
            "client.heartbeat.timeout=" + orphanSeconds + " s")) {
      settings.setString(setting.split("=")[0], setting.split("=")[1]);
    }
    return settings;
  }

  /** The input of a stage that no shuffle feeds. Its elements are in its source. */
  private static DataStream<Tuple3<Integer, String, byte[]>> nothing(
      StreamExecutionEnvironment flink, int width) {
    FlatMapFunction<Long, Tuple3<Integer, String, byte[]>> drop = (number, out) -> {};
    return flink
        .fromSequence(1, width)
        .setParallelism(width)
        .flatMap(drop, Stage.RECORD)
        .setParallelism(width);
  }

  @SuppressWarnings("unchecked")
  private static <T> DataStream<T> union(DataStream<T> some, DataStream<T> more) {
    return some.union(more);
  }

  private static byte[] bytes(String name) throws IOException {
    try (InputStream value = Job.class.getResourceAsStream("/plan/" + name)) {
      return value.readAllBytes();
    }
  }

  private static String text(String name) throws IOException {
    return new String(bytes(name), UTF_8);
  }
}
