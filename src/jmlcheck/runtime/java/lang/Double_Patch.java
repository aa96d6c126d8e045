package java.lang;

import jmlcheck.vm.Vm;

final class Double_Patch {
    public static long doubleToRawLongBits(double value) {
        return Vm.doubleBits(value);
    }

    public static double longBitsToDouble(long bits) {
        return Vm.bitsDouble(bits);
    }
}
