import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Answers each function name and two doubles with one double, until its input ends. */
public final class MathServer {
    private MathServer() {}

    public static void main(String[] arguments) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(System.out);
        while (true) {
            double result = apply(in.readUTF(), in.readDouble(), in.readDouble());
            out.writeLong(Double.doubleToRawLongBits(result));
            out.flush();
        }
    }

    private static double apply(String function, double x, double y) {
        return switch (function) {
            case "Math.sin" -> Math.sin(x);
            case "Math.cos" -> Math.cos(x);
            case "Math.tan" -> Math.tan(x);
            case "Math.sinh" -> Math.sinh(x);
            case "Math.tanh" -> Math.tanh(x);
            case "Math.log" -> Math.log(x);
            case "Math.log10" -> Math.log10(x);
            case "Math.exp" -> Math.exp(x);
            case "Math.cbrt" -> Math.cbrt(x);
            case "Math.pow" -> Math.pow(x, y);
            case "StrictMath.sin" -> StrictMath.sin(x);
            case "StrictMath.cos" -> StrictMath.cos(x);
            case "StrictMath.tan" -> StrictMath.tan(x);
            case "StrictMath.asin" -> StrictMath.asin(x);
            case "StrictMath.acos" -> StrictMath.acos(x);
            case "StrictMath.atan" -> StrictMath.atan(x);
            case "StrictMath.sinh" -> StrictMath.sinh(x);
            case "StrictMath.cosh" -> StrictMath.cosh(x);
            case "StrictMath.tanh" -> StrictMath.tanh(x);
            case "StrictMath.log" -> StrictMath.log(x);
            case "StrictMath.log10" -> StrictMath.log10(x);
            case "StrictMath.log1p" -> StrictMath.log1p(x);
            case "StrictMath.expm1" -> StrictMath.expm1(x);
            case "StrictMath.sqrt" -> StrictMath.sqrt(x);
            case "StrictMath.atan2" -> StrictMath.atan2(x, y);
            case "StrictMath.IEEEremainder" -> StrictMath.IEEEremainder(x, y);
            default -> throw new IllegalArgumentException(function);
        };
    }
}
