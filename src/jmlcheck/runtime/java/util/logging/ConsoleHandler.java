package java.util.logging;

public class ConsoleHandler extends Handler {
    public ConsoleHandler() {}
}
