package java.lang;

/** Without the JVM's description of what was null, which needs a stack trace. */
public class NullPointerException extends RuntimeException {
    public NullPointerException() {}

    public NullPointerException(String message) {
        super(message);
    }
}
