import io.netty.buffer.*;
import io.netty.util.internal.PlatformDependent;
import java.nio.charset.StandardCharsets;

public class NettyBuffers {
    static void use(ByteBuf buffer) {
        buffer.writeLong(-2).writeIntLE(3).writeMedium(4).writeCharSequence("caf\u00e9 and more", StandardCharsets.UTF_8);
        ByteBuf copy = buffer.copy();
        System.out.println(buffer.isDirect() + " " + buffer.equals(copy) + " " + ByteBufUtil.hexDump(buffer) + " " + buffer.hashCode());
        System.out.println(buffer.readLong() + " " + buffer.nioBuffer().getInt() + " " + buffer.skipBytes(7).toString(StandardCharsets.UTF_8));
        System.out.println(copy.release() + " " + buffer.release());
    }

    public static void main(String[] args) {
        System.setProperty("io.netty.leakDetection.level", "disabled");
        System.out.println(PlatformDependent.hasUnsafe());
        use(Unpooled.buffer(4));
        use(Unpooled.directBuffer(4));
        use(Unpooled.compositeBuffer());
        use(PooledByteBufAllocator.DEFAULT.directBuffer(4));
    }
}
