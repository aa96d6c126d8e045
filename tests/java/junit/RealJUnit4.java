import org.junit.runner.JUnitCore;
import org.junit.runner.Request;

/** Has JUnit 4 run the tests that are named as `Class.method`. */
public class RealJUnit4 {
    public static void main(String[] names) throws Exception {
        for (String name : names) {
            String[] parts = name.split("\\.");
            boolean passes = new JUnitCore().run(Request.method(Class.forName(parts[0]), parts[1])).wasSuccessful();
            System.out.println(name + (passes ? " passes" : " fails"));
        }
        System.exit(0);
    }
}
