import java.io.*;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.text.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.logging.*;
import java.util.zip.CRC32;
import sun.misc.Unsafe;

/** Two threads that share a format, a digest or raw memory, or that each have their own. */
@SuppressWarnings("removal")
public class SharedData {
    static void both(Callable<?> first, Callable<?> second) {
        for (Callable<?> body : List.of(first, second)) {
            new Thread(() -> {
                try {
                    body.call();
                } catch (Exception failure) {
                    throw new IllegalStateException(failure);
                }
            }).start();
        }
    }

    static void twice(Callable<?> body) {
        both(body, body);
    }

    static Object ownDateFormat() throws ParseException {
        SimpleDateFormat format = new SimpleDateFormat("yyyy MMM z");
        return format.parse(format.format(new Date(0)));
    }

    static Object write(Unsafe unsafe, Object target, long offset) {
        unsafe.putInt(target, offset, -1);
        return null;
    }

    static Object readWhole(ByteBuffer buffer) {
        int value = buffer.getInt(0);
        assert value == 0 || value == -1;
        return null;
    }

    static void count(Unsafe unsafe, byte[] bytes, long base) throws InterruptedException {
        Thread other = new Thread(() -> unsafe.getAndAddInt(bytes, base, 200));
        other.start();
        unsafe.getAndAddInt(bytes, base, 200);
        other.join();
        assert unsafe.getInt(bytes, base) == 400;
    }

    static Object raiseLevel() {
        Logger.getLogger("new").setLevel(Level.FINE);
        return null;
    }

    static Object expectRaised() {
        assert Logger.getLogger("new").isLoggable(Level.FINE);
        return null;
    }

    static Object addHandler() {
        Logger.getLogger("new").addHandler(new ConsoleHandler());
        return null;
    }

    static Object expectNoHandler() {
        assert Logger.getLogger("new").getHandlers().length == 0;
        return null;
    }

    static void readBackTheClock() {
        var bytes = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(bytes);
        stream.print(System.nanoTime() - System.nanoTime());
        assert bytes.toString().equals("0");
    }

    public static void main(String[] args) throws Exception {
        var field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long base = unsafe.arrayBaseOffset(byte[].class);
        switch (args[0]) {
            case "nothing" -> twice(() -> null); // verified
            case "own-date-format" -> twice(SharedData::ownDateFormat); // verified
            case "own-message" -> twice(() -> MessageFormat.format("{0}", 12.5) + Locale.UK.hashCode()); // verified
            case "own-calendar" -> twice(() -> String.format("%tF", new GregorianCalendar(1500, 1, 1).getTime())); // verified
            case "own-week" -> twice(() -> DateTimeFormatter.ofPattern("w").format(LocalDate.EPOCH)); // verified
            case "own-digest" -> twice(() -> MessageDigest.getInstance("MD5").digest()); // verified
            case "calendar" -> { var c = new GregorianCalendar(2000, 1, 1); twice(() -> { c.set(Calendar.YEAR, 1); return c; }); } // race
            case "decimal" -> { var f = new DecimalFormat("#"); twice(() -> f.parse("1")); } // exception
            case "digest" -> { var d = MessageDigest.getInstance("MD5"); twice(() -> { d.update((byte) 1); return d; }); } // race
            case "checksum" -> { var c = new CRC32(); twice(() -> { c.update(1); return c; }); } // race
            case "zone" -> { var z = TimeZone.getTimeZone("Europe/Paris"); twice(() -> z.toZoneId().getId() + z.getOffset(1L << 43)); } // verified
            case "print-stream" -> { var s = new PrintStream(new ByteArrayOutputStream()); twice(() -> s.append("a")); } // verified
            case "read-back" -> readBackTheClock(); // assertion
            case "new-logger" -> both(SharedData::raiseLevel, SharedData::expectRaised); // assertion
            case "new-logger-swapped" -> both(SharedData::expectRaised, SharedData::raiseLevel); // assertion
            case "late-handler" -> both(SharedData::expectNoHandler, SharedData::addHandler); // assertion
            case "direct" -> { var b = ByteBuffer.allocateDirect(8); both(() -> b.putInt(0, 1), () -> b.get(3)); } // race
            case "paged" -> { var b = ByteBuffer.allocateDirect(1 << 22); both(() -> b.putLong(4092, 1), () -> b.get(4097)); } // race
            case "direct-apart" -> { var b = ByteBuffer.allocateDirect(8); both(() -> b.putInt(0, 1), () -> b.getInt(4)); } // verified
            case "untorn" -> { var b = ByteBuffer.allocateDirect(4); both(() -> b.putInt(0, -1), () -> readWhole(b)); } // race
            case "bulk" -> { var b = ByteBuffer.allocateDirect(32); both(() -> b.put(0, new byte[32]), () -> b.getLong(24)); } // race
            case "plain-and-volatile" -> { var b = new byte[8]; both(() -> write(unsafe, b, base + 4), () -> unsafe.getLongVolatile(b, base)); } // race
            case "atomic-bytes" -> count(unsafe, new byte[4], base); // verified
            case "freed" -> { long a = unsafe.allocateMemory(4); both(() -> write(unsafe, null, a), () -> { unsafe.freeMemory(a); return null; }); } // assertion
            case "beyond" -> write(unsafe, null, unsafe.allocateMemory(8) + 5); // assertion
            case "other-locale" -> NumberFormat.getInstance(Locale.JAPAN); // the locale data of ja_JP
            case "zone-name" -> new SimpleDateFormat("z").parse("PST"); // parsing the name of a time zone
            case "file" -> new File("absent").isFile(); // using a file
            case "path" -> java.nio.file.Files.exists(java.nio.file.Path.of("absent")); // using a file
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
