import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The check and the act are one call to the map. */
public class Registry {
    private final Map<Integer, Boolean> names = new ConcurrentHashMap<>();

    public boolean register(int name) {
        return names.putIfAbsent(name, true) == null;
    }

    public boolean unregister(int name) {
        return names.remove(name) != null;
    }
}
