package java.lang;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Callers;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

final class StackWalker_Patch {
    native boolean hasOption(Option option);

    public <T> T walk(Function<? super Stream<StackFrame>, ? extends T> function) {
        return Objects.requireNonNull(function).apply(frames().stream());
    }

    public void forEach(Consumer<? super StackFrame> action) {
        frames().forEach(action);
    }

    public Class<?> getCallerClass() {
        WalkedFrame.requireClasses(hasOption(Option.RETAIN_CLASS_REFERENCE));
        Class<?> caller = Callers.outside(2);
        if (caller == null) {
            throw new IllegalCallerException("no caller frame");
        }
        return caller;
    }

    private List<StackFrame> frames() {
        return WalkedFrame.all(
                hasOption(Option.RETAIN_CLASS_REFERENCE),
                hasOption(Option.SHOW_REFLECT_FRAMES) || hasOption(Option.SHOW_HIDDEN_FRAMES));
    }
}
