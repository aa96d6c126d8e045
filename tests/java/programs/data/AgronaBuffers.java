import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.*;

public class AgronaBuffers {
    public static void main(String[] args) throws InterruptedException {
        UnsafeBuffer memory = new UnsafeBuffer(ByteBuffer.allocateDirect(128 + RingBufferDescriptor.TRAILER_LENGTH));
        RingBuffer ring = new ManyToOneRingBuffer(memory);
        Thread[] writers = new Thread[2];
        for (int i = 0; i < writers.length; i++) {
            UnsafeBuffer message = new UnsafeBuffer(new byte[8]);
            message.putLong(0, i + 1);
            writers[i] = new Thread(() -> {
                boolean isWritten = ring.write(1, message, 0, 8);
                assert isWritten;
            });
            writers[i].start();
        }
        long[] sum = {0};
        ring.read((type, buffer, index, length) -> sum[0] += buffer.getLong(index));
        for (Thread writer : writers) {
            writer.join();
        }
        ring.read((type, buffer, index, length) -> sum[0] += buffer.getLong(index));
        assert sum[0] == 3;
    }
}
