package java.io;

import jmlcheck.vm.Vm;

/** The console as a Writer. What is written shows at once, even if it is never flushed. */
final class ConsoleWriter extends Writer {
    @Override
    public void write(int character) {
        Vm.print(String.valueOf((char) character));
    }

    @Override
    public void write(char[] text, int offset, int length) {
        Vm.print(new String(text, offset, length));
    }

    @Override
    public void write(String text, int offset, int length) {
        Vm.print(text.substring(offset, offset + length));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
