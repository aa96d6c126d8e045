/** Enums, with bodies and private too, and a sentinel. */
class Traffic {
    enum Light {
        RED,
        GREEN {
            @Override
            int seconds() {
                return 30;
            }
        };

        int seconds() {
            return 10;
        }
    }

    private enum Mode { DAY, NIGHT }

    static class Lane {}

    private static final Lane NONE = new Lane();
    Lane lane;
    Light light = Light.RED;
    private Mode mode = Mode.DAY;

    Light next() {
        if (light == null || lane == NONE) return null;
        mode = mode == Mode.DAY ? Mode.NIGHT : Mode.DAY;
        switch (light) {
            case RED: return light = Light.GREEN;
            default: return light = Light.RED;
        }
    }

    static int days(java.time.DayOfWeek day) {
        return day == null ? 0 : day.ordinal();
    }
}
