package java.net;

/** Has no methods, so that each is refused by name, and not for what it would do inside. */
public class ServerSocket {
    private ServerSocket() {}
}
