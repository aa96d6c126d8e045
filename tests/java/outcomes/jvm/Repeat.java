import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Takes a number of runs and the names of programs, and prints each program's distinct outcomes. */
public class Repeat {
    private static final int PATIENCE_SECONDS = 60;

    public static void main(String[] arguments) throws Exception {
        int runs = Integer.parseInt(arguments[0]);
        for (int at = 1; at < arguments.length; at++) {
            String name = arguments[at];
            Jitter.RANDOM.setSeed(name.hashCode());
            FutureTask<Set<String>> task = new FutureTask<>(() -> {
                Set<String> outcomes = new TreeSet<>();
                for (int run = 0; run < runs; run++) {
                    outcomes.add(Programs.run(name));
                }
                return outcomes;
            });
            new Thread(task).start();
            try {
                task.get(PATIENCE_SECONDS + runs / 100, TimeUnit.SECONDS)
                        .forEach(outcome -> System.out.println(name + "\t" + outcome));
            } catch (TimeoutException hung) {
                System.out.println(name + "\tit never ends");
            }
        }
        System.exit(0);
    }
}
